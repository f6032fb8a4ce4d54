/** Text in which each side's name follows a swatch of its checkers. A count stays on the same line as both. */
export function Named({ children: text }: { children: string }) {
  const parts = text.split(/\b((?:\d+ )?(?:light|dark))\b/i).map((part, k) => {
    if (k % 2 === 0) return part;
    const name = part.replace(/\d+ /, "");
    return (
      <span key={k} class="named">
        {part.slice(0, -name.length)}
        <span class={`swatch ${name.toLowerCase()}`} />
        {name}
      </span>
    );
  });
  return <span>{parts}</span>;
}
