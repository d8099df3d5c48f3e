import type { Host } from "../core/api.js";
import { invalidInput } from "../core/errors.js";

export function isLoopback(url: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname);
}

// No message repeats the value, since people paste URLs that hold a token.
function refuse(problem: string): never {
  throw invalidInput(
    `baseUrl ${problem}. Give the address of GitHub itself, such as https://github.com or https://git.example.com/api/v3.`,
  );
}

function parse(baseUrl: string): URL {
  const text = baseUrl.trim();
  const address = text.includes("://") ? text : `https://${text}`;
  if (/[\s\\]/.test(text) || !URL.canParse(address)) refuse("is not a URL");
  const url = new URL(address);
  if (url.protocol !== "https:" && url.protocol !== "http:") refuse("must start with https://");
  if (url.username || url.password) refuse("must not hold credentials, which belong in `token`");
  if (url.search || url.hash) refuse("must not have a query or a fragment");
  if (!/^(?:[\w.-]+|\[[\da-f:]+\])$/.test(url.hostname)) refuse("has no valid host name");
  if (url.protocol === "http:" && !isLoopback(url)) {
    refuse("may use plain HTTP only on loopback, as the token would travel unencrypted");
  }
  url.hostname = url.hostname.replace(/\.$/, "");
  return url;
}

function rootLayout(webUrl: string, restUrl: string, kind: Host["kind"]): Host {
  return { webUrl, restUrl, graphqlUrl: `${restUrl}/graphql`, kind };
}

/** Finds a host's addresses from its web or API URL. */
export function resolveHost(baseUrl: string): Host {
  const url = parse(baseUrl);
  const path = url.pathname.toLowerCase().split("/").filter(Boolean).join("/");
  const cloud = /^(?:(?:www|api)\.)?(github\.com|[\w-]+\.ghe\.com)$/.exec(url.hostname)?.[1];
  if (cloud) {
    if (url.port) refuse(`must not have a port on ${cloud}`);
    if (path !== "" && path !== "graphql") refuse(`must not have a path on ${cloud}`);
    return rootLayout(`https://${cloud}`, `https://api.${cloud}`, cloud === "github.com" ? cloud : "ghe.com");
  }
  const { origin } = url;
  if (path === "" && isLoopback(url)) return rootLayout(origin, origin, "github.com");
  if (!["", "api", "api/v3", "api/graphql"].includes(path)) refuse("has a path other than /api/v3");
  return {
    webUrl: origin,
    restUrl: `${origin}/api/v3`,
    graphqlUrl: `${origin}/api/graphql`,
    kind: "enterprise-server",
  };
}
