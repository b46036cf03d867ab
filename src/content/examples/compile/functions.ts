// These functions are defined in query.sql, with COMPILE.
