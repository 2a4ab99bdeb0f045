// Adds the calls of ../hooks.js to a script. Nothing is removed, and no line moves. Each
// addition stands between \v and \f, which are white space, so that it can be taken out again.
const {isFunction, eachChild, targetsOf} = rewriter;
const quote = value => JSON.stringify(value).replace(
    /[^ -~]|</g, letter => "\\u" + letter.charCodeAt(0).toString(16).padStart(4, "0"));

const MUTATOR = new RegExp(
    "^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear|" +
    "(set|remove)Item|set(Big|Int|Uint|Float|UTC).*|set(Time|Date|Hours|Minutes|Seconds))$");
const DOM_WRITE =
    /style|Content|inner[HT]|class[NL]|Attribute|append|insert|Value|\.(css|text|html)\(/;
const TAKES_SEMICOLON = new Set([
    "ExpressionStatement", "ReturnStatement", "ThrowStatement", "BreakStatement",
    "ContinueStatement", "PropertyDefinition"
]);
const METER = /(^|\/)(stats|fpsmeter)[^/]*\.m?js$/i;
const LOOP = /^(For|While|DoWhile)/;
const RUNS_NOTHING = /^(Block|Empty|Function|Import|ExportAll)/;

const bare = node => node.type === "ParenthesizedExpression" ? bare(node.expression) : node;
const keyName = (node, key) => node.computed ? undefined : key.name ?? String(key.value);
const isMethod = node => node.type === "MethodDefinition" ||
    (node.type === "Property" && (node.method || node.kind !== "init"));

// An addition must not join two statements that only a line break parts.
function takesSemicolon(node, parent) {
    if (node.type === "VariableDeclaration") return parent.init !== node && parent.left !== node;
    return TAKES_SEMICOLON.has(node.type) ||
        (node.type === "ExportDefaultDeclaration" &&
         !node.declaration.type.endsWith("Declaration"));
}

const isOptional = node =>
    node.optional || ((node.object ?? node.callee) && isOptional(node.object ?? node.callee));

// The name that the language gives a function, which it would not once that is wrapped.
function givenName(parent) {
    if (parent.key) return keyName(parent, parent.key);
    return parent.type === "VariableDeclarator" ? parent.id.name : parent.left?.name;
}

// A function that reads name N when given N, and writes it when given -1 - N.
function accessor(names, owner = "") {
    const cases = names.map(
        (name, at) => `case ${at}:return ${owner}${name};case ${~at}:${owner}${name}=__v;return;`);
    return `(__i,__v,__o)=>{switch(__i){${cases.join("")}}}`;
}

let scopes = 0;

rewriter.Script = class {
    constructor(text, origin, {rewinds, tick}) {
        Object.assign(this, {text, origin, rewinds, tick});
        this.additions = [];
        this.functions = [];
        this.words = new Set();     // The properties that the game names,
        this.written = new Set();   // those that it assigns to,
        this.literals = new Set();  // and the short texts and numbers that might be keys.
    }

    add(at, text) {
        this.additions.push({at, text: `\v${text}\f`});
    }

    // `closing` is added once the node's children have had their turn.
    wrap(node, opening, closing) {
        this.add(node.start, opening);
        (node.closings ??= []).unshift(closing);
    }

    site(at) {
        const {file, line} = this.origin(at);
        return quote(`${file}:${line}`);
    }

    rewrite(program) {
        rewriter.findScopes(program);
        this.visit(program, {}, {held: "null"});
    }

    // `place` has the name of the nearest scope that is held, and facts about the function.
    visit(node, parent, place) {
        // What a library's function holds is the library's, unless it wraps the whole bundle.
        const isOwn = !place.isInLibrary && this.origin.isOwn(node.start);
        const inner = node.scope ? {...place} : place;
        if (isFunction(node)) inner.isInFunction = true;
        if (node.superClass) node.body.body.forEach(member => member.isOfSubclass = true);
        this.applyGuards(node);
        if (isOwn) this.markStatement(node, parent, place);
        if (isOwn) this.markExpression(node, parent, place);
        if (isOwn && this.rewinds) this.markVariables(node, parent, place);
        this.markWrites(node, inner, isOwn);
        if (isFunction(node)) {
            inner.isInLibrary ||= !isOwn && this.isNamedLibrary(node);
            if (inner.isInLibrary && !this.rewinds) return;
            this.visitFunction(node, parent, inner, isOwn);
        } else {
            if (node.type === "Program" || node.type === "BlockStatement")
                this.openBlock(node, parent, inner);
            const inChain = node.type === "ChainExpression";
            eachChild(node, (child, key) => {
                if (inChain || (node.inChain && (key === "object" || key === "callee")))
                    child.inChain = true;
                this.visit(child, node, inner);
            });
        }
        if (takesSemicolon(node, parent) && this.text[node.end - 1] !== ";")
            this.add(node.end, ";");
        node.closings?.forEach(closing => this.add(node.end, closing));
    }

    isNamedLibrary({start, end}) {
        const [first, last] = [start, end - 1].map(this.origin);
        return !first.isOwn && first.isMapped && last.isMapped && first.file === last.file;
    }

    markStatement(node, parent, place) {
        if (!/Statement$|^(Variable|Class|Export\w+)Declaration$/.test(node.type) ||
            RUNS_NOTHING.test(node.type) || node.directive || !place.lines)
            return;
        const isListed = Array.isArray(parent.body) || parent.type === "SwitchCase";
        if (!isListed && parent.type !== "IfStatement" &&
            !(LOOP.test(parent.type) && parent.body === node))
            return;
        this.noteLine(node, place);
        const mark = `__rt.ran(${this.site(node.start)});`;
        isListed ? this.add(node.start, mark) : this.wrap(node, "{" + mark, "}");
    }

    noteLine(node, place) {
        const {file, line} = this.origin(node.start);
        if (file === place.file) place.lines.add(line);
    }

    markExpression(node, parent, place) {
        switch (node.type) {
            case "MemberExpression":
            case "Property":
            case "PropertyDefinition":
                return this.noteWord(node);
            case "Literal":
                return String(node.value).length < 16 && this.literals.add(String(node.value));
            case "ImportExpression":
                return this.wrap(node, "__rt.loading(", ")");
            case "ObjectExpression":
                if (node.properties.some(isMethod))
                    this.wrap(node, "__rt.methods(", `,${place.held})`);
                return;
            case "ClassDeclaration":
            case "ClassExpression": {
                const id = node.id ?? parent.id;
                node.body.title = id && (this.origin(id.start).name ?? id.name);
                return;
            }
            case "ClassBody": {
                const names = node.body
                                  .filter(
                                      item => item.type === "PropertyDefinition" && !item.static &&
                                          item.key.type[0] === "P")
                                  .map(item => "#" + item.key.name);
                const reader = accessor(names, "__o.");
                return this.add(
                    node.start + 1,
                    `static{__rt.type(this,${place.held},${quote(node.title ?? "")},${
                        quote(names)},${reader})}`);
            }
            case "CallExpression":
            case "NewExpression":
            case "ChainExpression":
                if (!node.inChain && (node.expression ?? node).callee && parent.callee !== node)
                    this.markCall(node, place);
        }
    }

    noteWord(node) {
        const key = node.property ?? node.key;
        if (key.type === "Literal" || !node.computed) this.words.add(key.name ?? String(key.value));
    }

    markCall(node, place) {
        const site = this.site((node.callee?.property ?? node).start);
        if (this.writesToPage(node)) this.wrap(node, `__rt.shown(${site},`, ")");
        this.wrap(node, `__rt.back(__rt.call(${site},${place.builds ?? false}),`, ")");
    }

    writesToPage(node) {
        const head = node.left ?? node.callee ?? node.argument ?? node;
        return DOM_WRITE.test(this.text.slice(Math.max(head.start, head.end - 40), head.end + 1));
    }

    markWrites(node, place, isOwn) {
        if (node.type === "CallExpression") return this.rewinds && this.guardCall(node);
        const isLoop = (node.type === "ForInStatement" || node.type === "ForOfStatement") &&
            node.left.type !== "VariableDeclaration";
        const assigns = node.type === "AssignmentExpression" || node.type === "UpdateExpression" ||
            node.operator === "delete";
        if (!isLoop && !assigns) return;
        const targets = targetsOf(node.left ?? node.argument);
        const variables = targets.filter(one => one.outlasts);
        const members = targets.filter(one => one.type === "MemberExpression");
        if (isOwn && assigns && variables.length + members.length) {
            members.forEach(member => this.written.add(keyName(member, member.property)));
            if (this.writesToPage(node))
                this.wrap(node, `__rt.shown(${this.site(node.start)},`, ")");
            const key =
                targets.length === 1 && members[0] && keyName(members[0], members[0].property);
            this.wrap(node, `__rt.wrote(${this.site(node.start)},`, key ? `,${quote(key)})` : ")");
        }
        if (!this.rewinds) return;
        if (!isOwn && assigns && members.length && this.writesToPage(node))
            this.wrap(node, "__rt.shown(\"\",", ")");
        for (const {name} of variables) {
            const keep = `__rt.variable(()=>${name},__v=>${name}=__v)`;
            this.guard(isLoop ? node.right : node, `(__rt.inBranch&&${keep},`, ")");
        }
        this.applyGuards(node);
        members.forEach(member => this.guardMember(member, place));
    }

    // A guard on a child waits for the child's turn, so that additions nest.
    guard(node, opening, closing) {
        (node.guards ??= []).push([opening, closing]);
    }

    applyGuards(node) {
        node.guards?.splice(0).forEach(([opening, closing]) => this.wrap(node, opening, closing));
    }

    guardMember(member, place) {
        const {object, property} = member, name = keyName(member, property);
        if (object.type === "Super" || (object.type === "ThisExpression" && place.isConstructor))
            return;
        if (property.type === "PrivateIdentifier")
            this.guard(object, "__rt.secret(", `,${accessor(["#" + name], "__o.")})`);
        else
            this.guard(object, "__rt.keep(", name ? `,${quote(name)})` : ")");
    }

    isInMeter({start}) {
        const {file, isOwn} = this.origin(start);
        return !isOwn && METER.test(file);
    }

    guardCall(node) {
        const callee = bare(node.callee), first = node.arguments[0];
        if (callee.name === "eval") return this.wrap(node, "(__rt.spoil(),", ")");
        if (callee.type !== "MemberExpression") return;
        const {object} = callee, name = keyName(callee, callee.property);
        if (name === "createElement" && this.isInMeter(node)) this.wrap(node, "__rt.meter(", ")");
        if (/^(call|apply)$/.test(name) && MUTATOR.test(object.property?.name)) {
            if (first && first.type !== "SpreadElement") this.guard(first, "__rt.keep(", ")");
        } else if (
            (!name || MUTATOR.test(name)) && object.type !== "Super" && !isOptional(object)) {
            this.guard(object, "__rt.keep(", ")");
        }
    }

    openBlock(node, parent, place) {
        const isTop = node.type === "Program";
        if (isTop) Object.assign(place, this.listFunction(node, "top level"));
        const at = node.body.findLast(statement => statement.directive)?.end ??
            (isTop ? node.body[0]?.start ?? node.end : node.start + 1);
        if (isTop) this.top = this.additions.push({at, text: ""}) - 1;
        const hasHead = LOOP.test(parent.type) || parent.type === "CatchClause";
        this.holdScope(at, node.scope, hasHead && parent.scope, place);
    }

    // Lets the walk read and write the variables of the game's that outlast a call. The head
    // of a loop or of a `catch` has no room for that, so its variables go with those of its body.
    holdScope(at, scope, head, place) {
        const kept =
            [...head?.kept ?? [], ...scope.kept].filter(one => this.origin.isOwn(one.id.start));
        if (kept.length) {
            const about = kept.map(({id, isVar}) => {
                const {file, line, name = id.name} = this.origin(id.start);
                return [file.replace(/^.*\/|\.[^.]*$/g, ""), name, isVar, `${file}:${line}`];
            });
            const held = "__rt" + ++scopes, reader = accessor(kept.map(one => one.id.name));
            const facts = `${place.held},${quote(JSON.stringify(about))},${reader}`;
            this.add(
                at,
                scope.isTop ? `;var ${held}=__rt.topScope(this,${facts});` :
                              `;const ${held}=__rt.scope(${facts});`);
            place.held = held;
        }
        for (const {id} of scope.functions.filter(one => this.origin.isOwn(one.start)))
            this.add(at, `;__rt.own(${id.name},${place.held});`);
    }

    listFunction(node, name) {
        const {file, line} = this.origin(node.start), lines = new Set();
        this.functions.push({site: `${file}:${line}`, name, lines});
        return {file, lines};
    }

    // A subclass's constructor has no `this` yet, and leaves that to its base's.
    mayMakeObject({type, body}, parent) {
        if (isMethod(parent)) return parent.kind === "constructor" && !parent.isOfSubclass;
        return type[0] !== "A" &&
            /\bthis\b/.test(this.text.slice(body.start, Math.min(body.end, body.start + 400)));
    }

    visitFunction(node, parent, place, isOwn) {
        const isArrow = node.type[0] === "A", outer = place.held, {body} = node;
        const name = node.id?.name ?? givenName(parent);
        const label = name ?? parent.left?.property?.name;
        const isConstructor = parent.kind === "constructor";
        if (isOwn && node.type !== "FunctionDeclaration" && !isMethod(parent)) {
            const usesThis = isArrow && /\bthis\b/.test(this.text.slice(node.start, node.end));
            const more = `,${quote(name ?? "")}${usesThis ? ",()=>this" : ""}`;
            this.wrap(node, "(__rt.own(", `,${outer}${more}))`);
        }
        place.isConstructor = isConstructor;
        place.builds = isConstructor || (!isMethod(parent) && /^[A-Z]/.test(label ?? ""));
        node.params.forEach(parameter => this.visit(parameter, node, {...place}));
        if (isOwn) Object.assign(place, this.listFunction(node, label ?? "function"));

        const at = node.expression ?
            body.start :
            body.body.findLast(one => one.directive)?.end ?? body.start + 1;
        const opens = node.expression && isOwn, ticks = isOwn && label && label === this.tick;
        if (opens) this.add(at, "{");
        if (this.rewinds && this.mayMakeObject(node, parent))
            this.add(at, ";new.target&&__rt.made(this);");
        if (isOwn && !isConstructor && !/^[gs]et$/.test(parent.kind)) {
            const self = isArrow ? "null" : "this";
            this.add(at, `;__rt.depth||__rt.enter(${++scopes},${outer},${self});`);
        }
        const isSetter = isOwn && this.rewinds && parent.kind === "set";
        if (isSetter) this.add(at, ";const __depth=__rt.setter();try{");
        if (isOwn && this.rewinds) this.markArguments(node, at);
        if (ticks) this.add(at, "try{");
        if (opens || !node.expression) this.holdScope(at, node.scope, null, place);
        if (opens) {
            this.noteLine(body, place);
            this.add(at, `__rt.ran(${this.site(at)});return `);
        }
        for (const child of node.expression ? [body] : body.body)
            this.visit(child, node.expression ? node : body, place);
        if (ticks) this.add(node.expression ? node.end : body.end - 1, "}finally{__rt.tick()}");
        if (isSetter) this.add(body.end - 1, "}finally{__rt.depth=__depth}");
        if (opens) this.add(node.end, "}");
        this.hasTick ||= ticks;
    }
};

rewriter.quote = quote;
