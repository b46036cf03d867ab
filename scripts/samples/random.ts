import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';

/** A seeded source of chance, so that the samples come out the same every time. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat64(this.generator);
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  /** Picks each item in proportion to its weight. */
  weighted<Item extends { readonly weight: number }>(items: readonly Item[]): Item {
    let remaining = this.fraction() * items.reduce((sum, item) => sum + item.weight, 0);
    return items.find((item) => (remaining -= item.weight) < 0) ?? items.at(-1)!;
  }

  /** How many events happen in a span in which `mean` are expected. */
  count(mean: number): number {
    if (mean > 30)
      return Math.round(
        mean + Math.sqrt(mean) * (this.fraction() + this.fraction() + this.fraction() - 1.5) * 2,
      );
    let events = 0;
    for (let product = this.fraction(); product > Math.exp(-mean); product *= this.fraction())
      events++;
    return events;
  }
}
