import ts from 'typescript';
import type { DeclaredOverload } from '../protocol/compiled-module.ts';
import { typeName, type DataType } from '../udf/data-type.ts';
import { readAnnotation } from './annotations.ts';
import { DeclarationError, rangeOf } from './compile-error.ts';
import { hasModifier, publicName, type Scope } from './scope.ts';

const EXAMPLE = 'evaluate(text: string | null): string | null { … }';

/** The overloads of a simple UDF, in declared order. A subclass's methods replace those it inherits. */
export function readOverloads(
  scope: Scope,
  lineage: readonly ts.ClassDeclaration[],
): DeclaredOverload[] {
  const methods = new Map<string, ts.MethodDeclaration>();
  for (const declaration of lineage.toReversed()) {
    for (const member of declaration.members) {
      const name = publicName(member);
      if (!name?.startsWith('evaluate') || hasModifier(member, ts.ModifierFlags.Abstract)) continue;
      if (
        ts.isPropertyDeclaration(member) &&
        member.initializer &&
        ts.isFunctionLike(member.initializer)
      ) {
        throw new DeclarationError(
          member.name,
          `${name} must be a method, not a property.`,
          `Write ${EXAMPLE}`,
        );
      }
      if (!ts.isMethodDeclaration(member)) continue;
      if (!member.body || methods.get(name)?.parent === declaration) {
        throw new DeclarationError(
          member.name,
          `JavaScript cannot keep two methods named ${name}.`,
          'Give each overload a body and a name of its own that starts with evaluate, such as evaluateText.',
        );
      }
      methods.set(name, member);
    }
  }
  if (methods.size === 0) {
    throw new DeclarationError(
      lineage[0]!.name!,
      `${lineage[0]!.name!.text} has no evaluate method.`,
      `Add one that is public and not static: ${EXAMPLE}`,
    );
  }

  const overloads = new Map<string, DeclaredOverload>();
  for (const [name, method] of methods) {
    for (const overload of readMethod(scope, name, method)) {
      const params = `(${overload.params.map(typeName).join(', ')}${overload.varargs ? '...' : ''})`;
      const twin = overloads.get(params);
      if (twin)
        throw new DeclarationError(
          method.name,
          `${twin.method} takes ${params} too, so ${name} would never be called.`,
          'Overloads must differ in the SQL types of their parameters.',
        );
      overloads.set(params, overload);
    }
  }
  return [...overloads.values()];
}

/** A method gives one overload, and a shorter one for each optional parameter. */
function readMethod(scope: Scope, name: string, method: ts.MethodDeclaration): DeclaredOverload[] {
  if (hasModifier(method, ts.ModifierFlags.Async) || method.asteriskToken) {
    throw new DeclarationError(
      method.name,
      `${name} cannot be async or a generator: SQL needs its value at once.`,
      'Return the value itself. There is no network or timer to wait for.',
    );
  }
  const parameters = method.parameters.filter((parameter) => parameter.name.getText() !== 'this');
  const params = parameters.map((parameter) => readParameter(scope, parameter));
  if (!method.type) {
    throw new DeclarationError(
      method.name,
      `${name} needs a return type: it is the type of the SQL column.`,
      `Write it after the parameters, as in ${EXAMPLE}`,
    );
  }
  const returns = readAnnotation(scope, method.type, 'result');

  const varargs = parameters.at(-1)?.dotDotDotToken !== undefined;
  const required =
    parameters.findLastIndex(
      (parameter) =>
        !parameter.questionToken && !parameter.initializer && !parameter.dotDotDotToken,
    ) + 1;
  const shorter = Array.from(
    { length: parameters.length - Number(varargs) - required },
    (_, extra) => required + extra,
  );
  return [parameters.length, ...shorter].map((count) => ({
    method: name,
    params: params.slice(0, count),
    paramNames: parameters
      .slice(0, count)
      .map((parameter, index) =>
        ts.isIdentifier(parameter.name) ? parameter.name.text : `argument${index + 1}`,
      ),
    paramRanges: parameters.slice(0, count).map(rangeOf),
    varargs: varargs && count === parameters.length,
    returns,
    range: rangeOf(method.name),
  }));
}

function readParameter(scope: Scope, parameter: ts.ParameterDeclaration): DataType {
  const name = parameter.name.getText();
  const example = parameter.dotDotDotToken ? `...${name}: string[]` : `${name}: string | null`;
  if (!parameter.type) {
    throw new DeclarationError(
      parameter,
      `The parameter ${name} needs a type: it says what SQL may pass.`,
      `Write one, as in ${example}.`,
    );
  }
  const type = readAnnotation(scope, parameter.type, 'parameter');
  if (!parameter.dotDotDotToken) return type;
  if (type.kind !== 'array')
    throw new DeclarationError(
      parameter.type,
      'A rest parameter must be an array.',
      `Write ${example}.`,
    );
  return type.element;
}
