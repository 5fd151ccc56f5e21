/** A URL typed in the wrong place would otherwise come back whole in the message about it. */
export function withoutPasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]*:)\S*@/g, '$1***@').replace(/([?&;]\s*(?:password|pwd)=)[^\s&;']*/gi, '$1***');
}
