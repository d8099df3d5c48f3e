function isRead(url: string, { method = "GET", body }: RequestInit): boolean {
  if (method === "GET") return true;
  if (method !== "POST" || !url.endsWith("/graphql") || typeof body !== "string") return false;
  return !/\bmutation\b/.test(JSON.parse(body).query);
}

/** A dry run sends no write. This makes sure of it, whatever fault the client may have. */
export const readOnlyFetch: typeof fetch = async (url, init = {}) => {
  if (url instanceof Request || !isRead(String(url), init)) throw new Error("The smoke test sends no write.");
  return fetch(url, init);
};
