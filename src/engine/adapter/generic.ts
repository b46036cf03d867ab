import type { GenericUDF } from '../../udf/generic-udf.ts';
import { ObjectInspector, inspectorOf } from '../../udf/inspectors.ts';
import { variables } from '../generate.ts';
import { showValue } from '../show-value.ts';
import { ValueError } from '../value-error.ts';
import {
  rowLoop,
  runsPerRow,
  type CallSite,
  type Definition,
  type PlannedCall,
} from './call-site.ts';
import { classSpan, type LoadedClass } from './user-module.ts';

export function defineGeneric(owner: LoadedClass): Definition {
  return {
    contract: 'generic',
    owner,
    signatures: [],
    perRow: runsPerRow(owner.annotations),
    open: (call) => openSite(owner, call),
  };
}

function openSite(owner: LoadedClass, call: PlannedCall): CallSite {
  const instance = new owner.create() as GenericUDF;
  call.onClose(() => instance.close());
  instance.configure(call.files);
  const inspector: unknown = instance.initializeAndFoldConstants(
    call.args.map((arg) => inspectorOf(arg.type, arg.constant())),
  );
  if (!(inspector instanceof ObjectInspector)) {
    throw new ValueError(
      `initialize must return the ObjectInspector of the result, but it returned ${showValue(inspector, 80)}.`,
      "Return one of the arguments' inspectors, or make one, as in inspectorFor('string').",
    );
  }
  for (const file of instance.getRequiredFiles() ?? []) call.files.readFile(file);
  if (instance.getRequiredJars()?.length) {
    call.warn({
      title: 'Nothing needs loading',
      message: `${call.name} asks for jars, which have no use here.`,
      spans: [...call.spans],
    });
  }

  // `undefined` marks an argument that has not been read on this row.
  const [values, deferred] = [
    variables('value', call.args.length),
    variables('deferred', call.args.length),
  ];
  const setup = values.map(
    (value, index) =>
      `let ${value}; const ${deferred[index]} = { get: () => ${value} === undefined ? (${value} = arg${index}(row)) : ${value} };`,
  );
  const body = `${values.map((value) => `${value} = undefined;`).join('')} write(row, instance.evaluate([${deferred.join()}]));`;
  return {
    returnType: inspector.type,
    span: classSpan(owner),
    display: (children) => instance.getDisplayString?.(children),
    evaluate: rowLoop(values.length, { instance }, { setup: setup.join('\n'), body }),
  };
}
