import { create } from 'zustand';
import { usePreferences } from '../../state/view.ts';

export const useIsDark = create<boolean>(() => false);

/** Keeps the page in the chosen theme, or in the system's. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  function apply(): void {
    const { theme } = usePreferences.getState();
    const isDark = theme === 'system' ? systemIsDark.matches : theme === 'dark';
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    useIsDark.setState(isDark, true);
  }
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}
