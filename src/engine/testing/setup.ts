import 'temporal-polyfill/global';

// Keeps DuckDB's browser bindings from reaching for Node's modules, which they are built without.
process.type = 'renderer';
