import { counted } from '../../protocol/counted.ts';
import { MAX_RESULT_ROWS } from '../../protocol/messages.ts';
import { fieldNamesFault, type DataType, type Field } from '../../udf/data-type.ts';
import { GenericUDTF } from '../../udf/generic-udtf.ts';
import { generate, literalKey, variables } from '../generate.ts';
import { missingField } from '../misfit.ts';
import { showValue } from '../show-value.ts';
import type { TableForm } from '../sql/call-form.ts';
import { ValueError } from '../value-error.ts';
import { rowLoop, type CallSite, type Definition, type PlannedCall } from './call-site.ts';
import { inspect } from './inspection.ts';
import { classSpan, methodSpan, type LoadedClass } from './user-module.ts';

export function defineTable(owner: LoadedClass): Definition {
  return {
    contract: 'table',
    owner,
    signatures: [],
    perRow: true,
    open: (call) => openSite(owner, call),
  };
}

export function hasOwnClose({ create }: LoadedClass): boolean {
  return (create.prototype as GenericUDTF).close !== GenericUDTF.prototype.close;
}

/** Each row gives an array of the rows that it forwards. As in Hive, those of `close` join the last row. */
function openSite(owner: LoadedClass, call: PlannedCall): CallSite {
  const { record, form } = call;
  const instance = record.construct<GenericUDTF>(owner);
  const output = { rows: [] as unknown[], isClosed: false, hasStarted: false };
  function close(): void {
    output.isClosed = true;
    record.step('close', () => instance.close());
  }
  call.onClose(() => {
    if (output.isClosed) return;
    output.rows = [];
    close();
    // If rows were processed but not the last, the query has ended early and wants no more.
    if (output.rows.length > 0 && !output.hasStarted && call.wasRun()) {
      throw new ValueError(
        `close of ${call.name} forwarded ${counted(output.rows.length, 'row')}, but there was no input row for that to go with.`,
        'Rows from close need at least one row of input.',
      );
    }
  });

  record.rowMethod = 'process';
  record.step('configure', () => instance.configure(call.files));
  const { type } = inspect(call, 'initialize', (args) => instance.initialize(args));
  if (type.kind !== 'struct')
    throw new ValueError(
      'initialize must return a struct inspector, with a field for each column.',
      "Return one such as inspectorFor('struct<word:string>').",
    );
  const columns = namedColumns(type.fields, form as TableForm, call);
  const copyRow = rowCopier(type.fields, columns);
  instance.setCollector((row) => {
    if (output.rows.push(copyRow(row)) > MAX_RESULT_ROWS)
      throw new ValueError(
        'One row forwarded more than 5 million rows.',
        'Look for a loop that never ends.',
      );
  });

  const args = variables('arg', call.args.length).map((reader) => `${reader}(row)`);
  const body = `
    output.rows = [];
    output.hasStarted = true;
    refuseResult(instance.process([${args.join()}]));
    if (arg${args.length}(row)) close();
    write(row, ${(form as TableForm).outer ? 'output.rows.length === 0 ? [null] : ' : ''}output.rows);`;
  return {
    returnType: { kind: 'array', element: { kind: 'struct', fields: columns } },
    span: methodSpan(owner, 'process') ?? classSpan(owner),
    evaluate: rowLoop(args.length + 1, { instance, output, close, refuseResult }, { body }),
  };
}

function refuseResult(returned: unknown): void {
  if (returned === undefined || returned === null) return;
  throw new ValueError(
    'process returned something, but only forwarded rows are output.',
    returned instanceof Promise
      ? 'process cannot be async.'
      : 'Call this.forward([…]) for each row.',
  );
}

function namedColumns(
  fields: readonly Field[],
  { aliases }: TableForm,
  { name, neighbours }: PlannedCall,
): Field[] {
  const names = fields.map((field) => field.name);
  if (aliases.length > 0 && aliases.length !== fields.length)
    throw new ValueError(
      `AS has ${counted(aliases.length, 'name')}, but ${name} gives ${counted(fields.length, 'column')}: ${names.join(', ')}.`,
    );
  const columns = fields.map(({ type }, index) => ({
    type,
    name: aliases[index] ?? names[index]!,
  }));
  const taken = columns.find((column) => neighbours.includes(column.name.toLowerCase()));
  const fault = taken
    ? `The table already has a column named ${taken.name}.`
    : fieldNamesFault(columns.map((column) => column.name));
  if (fault) throw new ValueError(fault, 'Choose other names after AS.');
  return columns;
}

/** Hive's authors fill one array again for each row, so a row is copied when it is forwarded. */
function rowCopier(fields: readonly Field[], columns: readonly Field[]): (row: unknown) => object {
  const copiers = variables('copy', fields.length);
  const struct = (valueOf: (field: Field, index: number) => string): string =>
    `({ ${fields.map((field, index) => `${literalKey(columns[index]!.name)}: ${copiers[index]}(${valueOf(field, index)})`).join()} })`;
  const absent = (row: object, name: string): null => {
    if (name in row) return null;
    throw missingField(row, name, 'A forwarded row');
  };
  const refuse = (row: unknown): never => {
    throw new ValueError(
      `forward takes an array of ${counted(fields.length, 'value')}, one for each column, but was given ${showValue(row, 80)}.`,
    );
  };
  return generate<
    (...scope: unknown[]) => (row: unknown) => object
  >(`([${copiers.join()}], absent, refuse) => (row) =>
    Array.isArray(row) ? (row.length === ${fields.length} ? ${struct((_, index) => `row[${index}]`)} : refuse(row))
    : typeof row === 'object' && row !== null ? ${struct(({ name }) => `row[${JSON.stringify(name)}] ?? absent(row, ${JSON.stringify(name)})`)} : refuse(row)`)(
    fields.map(({ type }) => copierOf(type)),
    absent,
    refuse,
  );
}

const same = (value: unknown): unknown => value;

/** A value that does not fit its type is left as it is, for the writer to refuse. */
function copierOf(type: DataType): (value: unknown) => unknown {
  if (type.kind === 'binary')
    return (value) => (value instanceof Uint8Array ? value.slice() : value);
  if (type.kind === 'array') {
    const copy = copierOf(type.element);
    return (value) => (Array.isArray(value) ? value.map(copy) : value);
  }
  if (type.kind === 'map') {
    const [copyKey, copyValue] = [copierOf(type.key), copierOf(type.value)];
    return (map) =>
      map instanceof Map
        ? new Map(
            Array.from(map as Map<unknown, unknown>, ([key, value]) => [
              copyKey(key),
              copyValue(value),
            ]),
          )
        : map;
  }
  if (type.kind !== 'struct') return same;
  const fields = type.fields.map(({ name, type: inner }) => [name, copierOf(inner)] as const);
  return (value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(
          fields
            .filter(([name]) => name in value)
            .map(([name, copy]) => [name, copy((value as Record<string, unknown>)[name])]),
        )
      : value;
}
