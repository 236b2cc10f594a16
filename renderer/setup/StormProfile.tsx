import { type ReactNode, useMemo } from 'react';
import { profileChart } from '../../core/figures/climate.ts';
import { Chart } from '../ui/Chart.tsx';
import { Facts } from '../ui/Parts.tsx';
import { useChecks } from './checks.ts';

/** A child of the map. */
export function StormProfile(): ReactNode {
  const { storm, study } = useChecks().preview ?? {};
  const charts = useMemo(
    () => storm && [profileChart(storm.profile, 'windMps'), profileChart(storm.profile, 'pressureHpa')],
    [storm],
  );
  if (!storm || !charts || !study) return undefined;
  const { centralHpa, surfaceWindMps, rMaxKm } = storm.summary;
  const gradientMps = study.storm.profile === 'cle15' ? study.storm.gradientWindMps : undefined;
  const isRanged = Object.values(study.storm).some(Array.isArray);
  return (
    <section className="float top-right profile" aria-label="Storm profile">
      <h2>The storm at rest{isRanged && ', mid-range'}</h2>
      <Facts
        rows={{
          'Central pressure': `${centralHpa.toFixed(0)} hPa`,
          'Wind at 10 m': `${surfaceWindMps.toFixed(0)} m/s at ${rMaxKm.toFixed(0)} km`,
          'Gradient wind': gradientMps && `${gradientMps.toFixed(0)} m/s`,
        }}
      />
      <Chart options={charts[0]} height={135} />
      <Chart options={charts[1]} height={135} />
    </section>
  );
}
