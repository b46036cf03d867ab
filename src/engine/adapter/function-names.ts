/** DuckDB's reserved words, and the names that its parser turns into something other than a call. */
const KEPT_BY_PARSER = new Set(
  `all analyse analyze and any array as asc asymmetric between both by case cast check coalesce collate column columns
   constraint create default deferrable desc describe distinct do else end escape except exists extract false fetch for
   foreign from glob group grouping grouping_id having if ifnull ilike in initially intersect interval into is join
   lambda lateral leading like limit not null nullif offset on only or order over pivot pivot_longer pivot_wider placing
   primary qualify references returning row select show similar some summarize symmetric table then to trailing true try
   try_cast union unique unlist unnest unpack unpivot using values variadic when where window with`.split(
    /\s+/,
  ),
);

/** Why a function cannot have this name, if it cannot. */
export function nameFault(name: string): string | undefined {
  if (!/^[a-z_]\w*$/i.test(name))
    return `"${name}" cannot be a function's name. Use letters, digits and _, and start with a letter.`;
  if (KEPT_BY_PARSER.has(name.toLowerCase()))
    return `SQL's parser keeps the name ${name} for itself. Choose another, such as my_${name}.`;
  return undefined;
}
