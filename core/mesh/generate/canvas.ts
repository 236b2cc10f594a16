/**
 * A square raster over the mesh's disc, like the view through a fisheye lens: pixels are small at the centre and grow
 * outward just as the elements do, so a few hundred of them across resolve both a harbour and an ocean.
 */
import { contours } from 'd3-contour';
import type { Point } from '../../geo/plane.ts';
import { clamp } from '../../geo/units.ts';

/** Elements are `centreM + growth · r` across, at a distance r from the centre. */
export interface Grading {
  centreM: number;
  growth: number;
  radiusM: number;
}

export class Canvas {
  readonly width: number;
  private readonly grading: Grading;
  private readonly pixelsPerElement: number;

  constructor(grading: Grading, pixelsPerElement: number) {
    this.grading = grading;
    this.pixelsPerElement = pixelsPerElement;
    this.width = 2 * Math.ceil(this.pixelsOut(grading.radiusM) + 2 * pixelsPerElement);
  }

  /** The point at a place on the raster. Pixel (0, 0) is centred on (0.5, 0.5). */
  pointAt(column: number, row: number): Point {
    const { centreM, growth } = this.grading;
    const [right, up] = [column - this.width / 2, row - this.width / 2];
    const pixels = Math.sqrt(right * right + up * up) || 1e-9;
    const metresPerPixel = ((centreM / growth) * Math.expm1((growth * pixels) / this.pixelsPerElement)) / pixels;
    return { x: right * metresPerPixel, y: up * metresPerPixel };
  }

  pointOf(pixel: number): Point {
    return this.pointAt((pixel % this.width) + 0.5, Math.floor(pixel / this.width) + 0.5);
  }

  paint(valueAt: (point: Point, pixel: number) => number): Float32Array {
    return new Float32Array(this.width ** 2).map((_, pixel) => valueAt(this.pointOf(pixel), pixel));
  }

  sample(image: Float32Array, x: number, y: number): number {
    const { width } = this;
    const radiusM = Math.sqrt(x * x + y * y) || 1e-9;
    const pixelsPerM = this.pixelsOut(radiusM) / radiusM;
    const column = clamp(x * pixelsPerM + (width - 1) / 2, 0, width - 1.001);
    const row = clamp(y * pixelsPerM + (width - 1) / 2, 0, width - 1.001);
    const [right, up, at] = [column % 1, row % 1, Math.floor(row) * width + Math.floor(column)];
    return (
      (image[at] * (1 - right) + image[at + 1] * right) * (1 - up) +
      (image[at + width] * (1 - right) + image[at + width + 1] * right) * up
    );
  }

  /** Binomial smoothing, which spreads each pixel by √(passes / 2) pixels. */
  blur(image: Float32Array, passes: number): Float32Array {
    let smooth = image;
    for (let pass = 0; pass < 2 * passes; pass++) {
      const [rough, stride] = [smooth, pass % 2 ? this.width : 1];
      smooth = rough.slice();
      for (let at = stride; at < rough.length - stride; at++)
        smooth[at] = (rough[at - stride] + 2 * rough[at] + rough[at + stride]) / 4;
    }
    return smooth;
  }

  /** The closed lines along which an image is one half. */
  outlines(image: Float32Array): Point[][] {
    const { coordinates } = contours()
      .size([this.width, this.width])
      .contour(image as unknown as number[], 0.5);
    return coordinates.flat().map((ring) => ring.map(([column, row]) => this.pointAt(column, row)));
  }

  private pixelsOut(radiusM: number): number {
    const { centreM, growth } = this.grading;
    return (this.pixelsPerElement * Math.log1p((growth * radiusM) / centreM)) / growth;
  }
}
