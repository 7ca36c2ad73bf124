export async function playCrossword(container) {
  container.append("Crosswords cannot be played yet.");
}
