/** The charts' one palette: Okabe and Ito's hues, which the colour-blind can tell apart, toned to suit both themes. */
export const PALETTE = ['#2589cc', '#d9650d', '#009e73', '#cc79a7', '#c99700', '#56b4e9', '#7d8b98'];
export const [BLUE, ORANGE, , , , PALE_BLUE, GREY] = PALETTE;
