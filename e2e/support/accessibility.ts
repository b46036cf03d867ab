import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Checks the page as it is now, in both themes. */
export async function expectAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    // The sandbox's frame is hidden, and lets no script in.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .exclude('iframe')
      .options({ iframes: false, resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${colorScheme} ${id}: ${html.slice(0, 160)}`),
      ),
    ).toEqual([]);
  }
}
