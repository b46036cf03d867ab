import { writeFileSync } from 'node:fs';
import { generateOccupations } from './occupations.ts';
import { generatePagecounts } from './pagecounts.ts';

writeFileSync('public/sample-data/pagecounts.txt', generatePagecounts());
writeFileSync('public/sample-data/sample_08.csv', generateOccupations());
