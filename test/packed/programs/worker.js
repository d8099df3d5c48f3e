import { createReviewer } from "./job.js";

let shared;

export default {
  async fetch(request, connection) {
    const { number, share } = await request.json();
    shared ??= createReviewer(connection);
    return Response.json(await (share ? shared : createReviewer(connection))(number));
  },
};
