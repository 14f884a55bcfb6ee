// Where a new line of Python starts. CodeMirror's own rule takes `if x: return` to open a block.

const STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\.|[^\\\n])*?\2|#.*/g;
const INNERMOST_BRACKETS = /[([{][^()[\]{}]*[)\]}]/g;

/** Under the statement before it, or one step in after a colon. Inside brackets it has no opinion. */
export function pythonIndent(context, at) {
  if (context.simulatedBreak !== at) return undefined;
  const { doc } = context.state;
  const line = doc.lineAt(at);
  const depthOf = (text) => context.countColumn(text, text.search(/\S|$/));
  if (!doc.sliceString(line.from, at).trim()) return depthOf(line.text);
  let code = doc.sliceString(0, at).replace(STRING_OR_COMMENT, (found) => (found[0] === "#" ? "" : "_"));
  for (let before; before !== code; ) [before, code] = [code, code.replace(INNERMOST_BRACKETS, "_")];
  if (/[([{]/.test(code)) return undefined;
  const statement = code.replaceAll("\\\n", "").split("\n").at(-1);
  return depthOf(statement) + (/[:\\]\s*$/.test(statement) ? context.unit : 0);
}
