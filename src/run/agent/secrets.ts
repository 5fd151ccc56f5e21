const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|session|sig|credential/i;
const PUBLIC_HEADER = /^(?:accept|content-type|user-agent)$/i;

/** The values that were sent along with a request, and that a server may echo. */
export class Secrets {
  readonly #hidden = new Set<string>();
  readonly #credentials = new Set<string>();

  add(name: string, value: string): void {
    const isCredential = CREDENTIAL_NAME.test(name) || /^\S{20,}$/.test(value);
    // Hiding the `1` of `X-Version: 1` would only garble messages.
    if (PUBLIC_HEADER.test(name) || value.length < (isCredential ? 1 : 4)) return;
    for (const spelling of spellingsOf(value)) {
      this.#hidden.add(spelling);
      if (isCredential && value.length >= 8) this.#credentials.add(spelling);
    }
  }

  hide(text: string): string {
    const longestFirst = [...this.#hidden].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }

  /** For SQL, which must not be altered. A tenant's name or a short password may well be a word of an honest query. */
  areIn(text: string): boolean {
    return [...this.#credentials].some((secret) => text.includes(secret));
  }
}

function spellingsOf(value: string): string[] {
  const inJson = JSON.stringify(value).slice(1, -1);
  const inQuery = new URLSearchParams({ '': value }).toString().slice(1);
  return [value, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(value), encodeURI(value), inQuery];
}
