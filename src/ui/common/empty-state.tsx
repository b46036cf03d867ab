import type { ReactNode } from 'react';
import './common.css';

interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  children?: ReactNode;
}

export function EmptyState({ icon, title, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      {icon}
      <strong>{title}</strong>
      {children}
    </div>
  );
}
