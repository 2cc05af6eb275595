/** With it, a request that is sent twice makes one thing. `randomUUID` needs HTTPS. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
