// What the command tool and the gh transport both know of the program.

/** Keeps gh from colouring, prompting and nagging. Undefined removes a variable, since the first two would override NO_COLOR. */
export const PLAIN_GH = {
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  NO_COLOR: "1",
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
};

export const SIGNED_OUT_EXIT_CODE = 4;
/** In standard error, these show that the request never left. */
export const NEVER_CONNECTED =
  /\bdial (?:tcp|unix)|error connecting to|TLS handshake|x509:|failed to verify certificate/;
