/** The most seeds that the window offers for one campaign. */
export const MOST_SEEDS = 200;
