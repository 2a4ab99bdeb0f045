// The additions to a script that ../inspect.js needs: what each line leaves in its variables.
const {targetsOf, quote} = rewriter;
const NEVER_A_NUMBER = /Function|Class|Template/;

// The variable that `v.x = 1` or `v.scale(2).add(w)` may change in place.
function vectorOf(node) {
    if (node.type === "MemberExpression")
        return node.object.name ? node.object : vectorOf(node.object);
    const inner = node.callee ?? node.left ?? (node.type === "UpdateExpression" && node.argument);
    return inner ? vectorOf(inner) : undefined;
}

Object.assign(rewriter.Script.prototype, {
    // The site, then each variable's name as its author knows it, and its value.
    listOf(at, patterns) {
        const ids = patterns.flatMap(targetsOf).filter(one => one.name);
        const named = ids.map(id => `${quote(this.origin(id.start).name ?? id.name)},${id.name}`);
        return named.length ? `[${this.site(at)},${named}]` : "";
    },

    markArguments(node, at) {
        const list = this.listOf(node.start, node.params);
        if (list) this.add(at, `;__rt.isInspecting&&__rt.given(${list});`);
    },

    markVariables(node, parent, place) {
        if (node.type === "ExpressionStatement") return this.markVector(node.expression);
        const isDeclared = node.type === "VariableDeclarator";
        const assigns = node.type === "AssignmentExpression" || node.type === "UpdateExpression";
        if (isDeclared ? !node.init || parent.kind.endsWith("using") : !assigns) return;
        if (NEVER_A_NUMBER.test((node.init ?? node.right)?.type)) return;
        const list = this.listOf(node.start, [node.id ?? node.left ?? node.argument]);
        if (!list) return;
        const tell = `__rt.isInspecting&&__rt.held(0,${list})`;
        // An empty pattern declares nothing, and may stand wherever a declarator does.
        if (isDeclared)
            this.wrap(node, "", ",{}=" + tell);
        else if (
            parent.type === "ExpressionStatement" && place.isInFunction || parent.update === node)
            this.wrap(node, "", "," + tell);
        else
            this.wrap(node, "__rt.held(", `,__rt.isInspecting&&${list})`);
    },

    markVector(node) {
        const id = /^(Assignment|Update|Call)/.test(node.type) && vectorOf(node);
        if (!id || id.outlasts) return;
        this.guard(node, "", `,__rt.isInspecting&&__rt.touched(${this.listOf(node.start, [id])})`);
    },
});
