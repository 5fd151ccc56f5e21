/** These speak of the statement and the catalog, and what they quote helps to mend it. */
const ABOUT_NAMES =
  /^(?:column|relation|function|operator|table|schema|missing FROM|invalid reference|syntax error|near |no such|ambiguous|unknown (?:column|table)|you have an error|(?:binder|parser|catalog) error|permission denied)/i;

/** An engine quotes the value that it could not convert, which may be whole rows. Messages travel, so that is left out. */
export function withoutData(message: string, sql: string): string {
  if (ABOUT_NAMES.test(message)) return message;
  return message.replace(/(["'])(?<!\w')([^]*)\1/, (all, mark: string, quoted: string) =>
    sql.includes(quoted) ? all : `${mark}…${mark}`,
  );
}
