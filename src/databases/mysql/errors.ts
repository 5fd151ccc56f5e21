import { QueryError } from '../../model/database.ts';

export interface MysqlError extends Error {
  code?: string;
  errno?: number;
  sqlState?: string;
  fatal?: boolean;
}

/** Most errors share one SQLSTATE, so those that are not the statement's fault are listed. */
const NO_PERMISSION = [1044, 1045, 1142, 1143, 1227, 1345, 1356, 1449];
const NO_RESOURCES = [3, 5, 1021, 1037, 1038, 1041, 1104, 1114, 1135, 1206, 1226, 3170];
const BAD_STORAGE = [126, 144, 145, 1016, 1017, 1030, 1034, 1194, 1195, 1712, 1877, 1932];
const LOCKED = [1205, 1213, 1412];
const NOT_THE_STATEMENT = new Set([...NO_PERMISSION, ...NO_RESOURCES, ...BAD_STORAGE, ...LOCKED]);
/** The server is shutting down, or someone killed the statement or its connection. */
const BROKEN_OFF = new Set([1053, 1317, 1927, 4031]);
const [PACKET_TOO_LARGE, ROUTINE_DENIED] = [1153, 1370];

export function isLost({ fatal, errno = 0, sqlState }: MysqlError): boolean {
  return fatal === true || sqlState === undefined || BROKEN_OFF.has(errno);
}

export function failureOf(error: MysqlError): QueryError {
  const { errno = 0, message } = error;
  if (errno === PACKET_TOO_LARGE) return new QueryError('too_large', message);
  if (isLost(error) || NOT_THE_STATEMENT.has(errno)) return new QueryError('connection', message);
  if (errno !== ROUTINE_DENIED) return new QueryError('invalid', message);
  // This is what a role that can only select is told of any function that does not exist.
  const name = /([^.'`]*)['`]$/.exec(message)?.[1];
  return new QueryError('invalid', `there is no function ${name} that this role may call`);
}
