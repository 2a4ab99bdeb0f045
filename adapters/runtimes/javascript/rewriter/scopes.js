// Which of a script's variables outlast a call, and so are the game's state.
const {analyze} = require("eslint-scope");
const isFunction = node => node.params !== undefined;

function eachChild(node, visit) {
    if (node.type === "Identifier" || node.type === "Literal") return;
    for (const key of Object.keys(node)) {
        const value = node[key];
        if (typeof value !== "object" || value === null) continue;
        if (value.type) visit(value, key);
        if (!Array.isArray(value)) continue;
        for (const item of value) {
            if (item?.type) visit(item, key);
        }
    }
}

// The variables and properties that a pattern assigns to.
function targetsOf(node) {
    switch (node?.type) {
        case undefined:
            return [];
        case "ObjectPattern":
            return node.properties.flatMap(item => targetsOf(item.value ?? item));
        case "ArrayPattern":
            return node.elements.flatMap(targetsOf);
        case "AssignmentPattern":
        case "RestElement":
        case "ParenthesizedExpression":
            return targetsOf(node.left ?? node.argument ?? node.expression);
        default:
            return [node];
    }
}

const isTop = scope => scope.type === "global" || scope.type === "module";
const isFromInside = ({from, resolved}) => from.variableScope !== resolved.scope.variableScope;

// Gives `outlasts` to each use of a variable that may outlast the function that it is in. Gives
// `scope` to each node that opens one: its `kept` variables, and the `functions` declared in it.
function findScopes(program) {
    const manager = analyze(
        program,
        {ecmaVersion: 2022, sourceType: program.sourceType, optimistic: true, ignoreEval: true});
    // A class has a second variable of its name, for its own methods.
    const usesOf = ({defs: [first], references}) => first.type === "ClassName" ?
        manager.getDeclaredVariables(first.node).flatMap(one => one.references) :
        references;
    for (const scope of manager.scopes) {
        for (const use of scope.references)
            use.identifier.outlasts =
                !use.resolved || isTop(use.resolved.scope) || isFromInside(use);
        const declared =
            scope.variables.filter(one => one.defs.length && one.defs[0].type !== "ImportBinding");
        const kept = declared.filter(one => isTop(scope) || usesOf(one).some(isFromInside));
        scope.block.scope = {
            isTop: isTop(scope),
            kept: kept.map(
                ({defs: [{name, type, kind}]}) =>
                    ({id: name, isVar: type === "FunctionName" || kind === "var"})),
            functions: declared.flatMap(one => one.defs)
                           .filter(one => one.type === "FunctionName")
                           .map(one => one.node),
        };
    }
}

Object.assign(rewriter, {isFunction, eachChild, targetsOf, findScopes});
