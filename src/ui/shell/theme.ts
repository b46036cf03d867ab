import { create } from 'zustand';
import { usePreferences, useView } from '../../state/view.ts';

/** What the design tokens depend on. It changes after they have. */
export const useLook = create(() => ({ isDark: false, isPresenting: false }));

/** Keeps the page in the chosen theme, or in the system's. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  function apply(): void {
    const { theme } = usePreferences.getState();
    const { isPresenting } = useView.getState();
    const isDark = theme === 'system' ? systemIsDark.matches : theme === 'dark';
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    document.documentElement.toggleAttribute('data-presenting', isPresenting);
    useLook.setState({ isDark, isPresenting });
  }
  useView.subscribe((state, previous) => state.isPresenting === previous.isPresenting || apply());
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}
