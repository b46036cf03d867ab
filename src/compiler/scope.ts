import ts from 'typescript';

export type TypeDeclaration =
  ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.ClassDeclaration | ts.EnumDeclaration;

/** What the names at the top of a file stand for. */
export class Scope {
  private readonly declarations = new Map<string, TypeDeclaration[]>();
  /** From the local name to the name that 'udf' exports. */
  private readonly imports = new Map<string, string>();
  private readonly namespaces = new Set<string>();

  constructor(file: ts.SourceFile) {
    for (const statement of file.statements) {
      const bindings = ts.isImportDeclaration(statement)
        ? statement.importClause?.namedBindings
        : undefined;
      if (bindings && ts.isNamespaceImport(bindings)) this.namespaces.add(bindings.name.text);
      else
        for (const { name, propertyName } of bindings?.elements ?? [])
          this.imports.set(name.text, (propertyName ?? name).text);

      if (isTypeDeclaration(statement) && statement.name) {
        this.declarations.set(statement.name.text, [...this.declared(statement.name), statement]);
      }
    }
  }

  /** The file's own declarations of a name. An interface may have several. */
  declared(name: ts.Node): readonly TypeDeclaration[] {
    return this.declarations.get(name.getText()) ?? [];
  }

  /** What 'udf' or JavaScript calls a name that the file does not declare, however it was imported. */
  external(name: ts.Node): string | undefined {
    if (this.declared(name).length > 0) return undefined;
    const text = name.getText();
    const [first = '', ...rest] = text.split('.');
    return this.namespaces.has(first) ? rest.join('.') : (this.imports.get(text) ?? text);
  }

  /** The class and those that it extends within the file, nearest first. */
  lineage(declaration: ts.ClassDeclaration): ts.ClassDeclaration[] {
    const lineage: ts.ClassDeclaration[] = [];
    let next: ts.ClassDeclaration | undefined = declaration;
    while (next && !lineage.includes(next)) {
      lineage.push(next);
      const [base]: readonly ts.ExpressionWithTypeArguments[] = basesOf(next);
      next = base && this.declared(base.expression).find(ts.isClassDeclaration);
    }
    return lineage;
  }

  /** The names of a class's or a member's decorators. */
  decorators(node: ts.HasDecorators): string[] {
    return (ts.getDecorators(node) ?? []).flatMap(
      ({ expression }) =>
        this.external(ts.isCallExpression(expression) ? expression.expression : expression) ?? [],
    );
  }
}

function isTypeDeclaration(node: ts.Node): node is TypeDeclaration {
  return (
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node)
  );
}

export function basesOf(
  node: ts.ClassDeclaration | ts.InterfaceDeclaration,
): readonly ts.ExpressionWithTypeArguments[] {
  return (
    node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types ??
    []
  );
}

export function hasModifier(node: ts.Declaration, flags: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node) & flags) !== 0;
}

/** The name of a public instance member, unless it is computed. */
export function publicName(member: ts.NamedDeclaration): string | undefined {
  if (
    hasModifier(member, ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Static)
  )
    return undefined;
  const { name } = member;
  return name && (ts.isIdentifier(name) || ts.isStringLiteral(name) || ts.isNumericLiteral(name))
    ? name.text
    : undefined;
}
