export function pageJudge() {
  return { canCheck: false, canReveal: false };
}
