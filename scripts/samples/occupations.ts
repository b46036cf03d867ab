import { Random } from './random.ts';

/** Names of occupations by the first two digits of their code. The group's own name comes first. */
const GROUPS: Record<string, readonly string[]> = {
  11: [
    'Management occupations',
    'Chief executives',
    'General and operations managers',
    'Legislators',
    'Marketing managers',
    'Sales managers',
    'Financial managers',
  ],
  15: [
    'Computing occupations',
    'Programmers',
    'Database administrators',
    'Systems analysts',
    'Statisticians',
    'Actuaries',
  ],
  17: [
    'Engineering occupations',
    'Architects',
    'Surveyors',
    'Civil engineers',
    'Electrical engineers',
  ],
  25: [
    'Education occupations',
    'Primary school teachers',
    'Secondary school teachers',
    'Librarians',
    'Archivists',
  ],
  27: [
    'Arts and media occupations',
    'Actors',
    'Editors',
    'Photographers',
    'Interpreters and translators',
  ],
  29: ['Healthcare occupations', 'Dentists', 'Pharmacists', 'Registered nurses', 'Veterinarians'],
  47: [
    'Construction occupations',
    'Carpenters',
    'Electricians',
    'Roofers',
    'Plumbers, pipefitters and steamfitters',
    'Glaziers',
  ],
};

interface Row {
  readonly code: string;
  readonly name: string;
  readonly employed: number;
  readonly salary: number;
}

export function generateOccupations(): string {
  const random = new Random(2008);
  const groups = Object.entries(GROUPS).map(([prefix, [group, ...names]]) => {
    const members = names.map((name, index) => ({
      code: `${prefix}-${1011 + index * 10}`,
      name,
      employed: random.between(2000, 150_000) * 10,
      salary: random.between(3000, 15_000) * 10,
    }));
    return { total: summarise(`${prefix}-0000`, group!, members), members };
  });
  const everyone = summarise(
    '00-0000',
    'All Occupations',
    groups.map(({ total }) => total),
  );
  const rows = [everyone, ...groups.flatMap(({ total, members }) => [total, ...members])];
  const lines = rows.map(({ code, name, employed, salary }) =>
    [code, name.includes(',') ? `"${name}"` : name, employed, salary].join(),
  );
  return `code,description,total_emp,salary\n${lines.join('\n')}\n`;
}

function summarise(code: string, name: string, rows: readonly Row[]): Row {
  const employed = rows.reduce((sum, row) => sum + row.employed, 0);
  const paid = rows.reduce((sum, row) => sum + row.employed * row.salary, 0);
  return { code, name, employed, salary: Math.round(paid / employed / 10) * 10 };
}
