// Calls to the server.

const PATIENCE_MS = 90_000;

/** The server's own words, or with status 0 the news that it did not answer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the server is known to have done nothing. */
  get certain() {
    return this.status >= 400 && this.status < 500;
  }
}

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path  Below /api.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  let response, answer;
  try {
    response = await fetch(`/api${path}`, {
      method,
      headers: body && { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = await response.json();
  } catch {
    const fix = "If it has stopped, run onearm cabinet again.";
    throw new Refusal(`The server does not answer. ${fix}`, 0);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}
