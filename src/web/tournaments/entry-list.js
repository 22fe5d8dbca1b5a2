// Reads a typed or pasted list of entrants: a name on each line, and after it a team, a rating or both.

/** A spreadsheet's cells arrive with tabs between them, and then a comma is part of a name. @param {string} line */
export function entrantFrom(line) {
  const [name, ...rest] = line
    .split(line.includes("\t") ? "\t" : /[,，]/)
    .map((cell) => cell.trim())
    .filter(Boolean);
  // A short number is more likely a class than a rating.
  const rating = /^\d{3,4}$/.test(rest.at(-1) ?? "") ? Number(rest.pop()) : undefined;
  return name ? { name, team: rest.join(" ") || undefined, rating } : undefined;
}
