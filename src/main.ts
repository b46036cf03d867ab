import { startNavigation } from './state/navigation.ts';

// The engine takes longest to start, so it goes first, and the screen loads beside it.
startNavigation();
const { mount } = await import('./ui/mount.tsx');
mount(document.getElementById('root')!);
