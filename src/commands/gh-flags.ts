// Flags that several subcommands of gh share, in the notation of `Subcommand.flags`.

export const FORMAT = "json= q|jq= t|template=";
export const BODY = "b|body= F|body-file=";
export const CREATE = `${BODY} t|title= a|assignee= l|label= m|milestone=`;
export const COMMENT = `${BODY} edit-last create-if-none`;
export const EDIT = `${BODY} t|title= add-assignee= remove-assignee= add-label= remove-label= m|milestone= remove-milestone`;
export const LIST = `${FORMAT} app= a|assignee= A|author= l|label= L|limit= S|search= s|state=`;
