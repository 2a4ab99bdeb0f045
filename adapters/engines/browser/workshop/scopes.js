// Works out a script's scopes: what each declares, and which of that its inner functions use.
const isFunction = node => node.params !== undefined;
const BLOCKS = new Set([
    "BlockStatement", "ForStatement", "ForInStatement", "ForOfStatement", "CatchClause",
    "SwitchStatement"
]);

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

class Scope {
    constructor(parent, isCall) {
        this.parent = parent;
        this.call = isCall ? this : parent.call;  // The scope of the function that it is in.
        this.variables = new Map();
        this.functions = [];  // Those declared in it.
    }

    declare(pattern, kind) {
        for (const id of targetsOf(pattern)) {
            if (!this.variables.has(id.name)) this.variables.set(id.name, {id, kind, scope: this});
        }
    }

    find(name) {
        return this.variables.get(name) ?? this.parent?.find(name);
    }

    // Whether the variable may outlast the function that is running here.
    outlasts(name) {
        const scope = this.find(name)?.scope;
        return scope?.call !== this.call || !scope.parent;
    }
}

const isName = (parent, key) =>
    key === "label" || ((key === "property" || key === "key") && !parent.computed);

// Gives `scope` to each node that opens one. A body shares that of its function or loop.
function findScopes(program) {
    const uses = [];
    function visit(node, scope, isBody) {
        if (node.type === "Identifier") return uses.push(node.name, scope);
        if (node.type === "VariableDeclaration") {
            for (const {id} of node.declarations)
                (node.kind === "var" ? scope.call : scope).declare(id, node.kind);
        } else if (node.type === "ClassDeclaration") {
            scope.declare(node.id, "let");
        } else if (node.type === "FunctionDeclaration" && node.id) {
            scope.declare(node.id, "var");
            scope.functions.push(node);
        }
        const isCall = isFunction(node) || node.type === "StaticBlock" ||
            node.type === "PropertyDefinition" || node === program;
        const opens = isCall || (BLOCKS.has(node.type) && !isBody);
        if (opens) node.scope = scope = new Scope(scope, isCall);
        for (const parameter of node.params ?? (node.param ? [node.param] : []))
            scope.declare(parameter, "let");
        const sharesBody = isFunction(node) || node.type === "CatchClause";
        eachChild(node, (child, key) => {
            if (!isName(node, key)) visit(child, scope, sharesBody && key === "body");
        });
    }
    visit(program, undefined, false);
    for (let at = 0; at < uses.length; at += 2) {
        const variable = uses[at + 1].find(uses[at]);
        if (variable && uses[at + 1].outlasts(uses[at])) variable.isKept = true;
    }
}

Object.assign(workshop, {isFunction, eachChild, targetsOf, findScopes});
