import { check } from "../../check.mjs";

export const GET = async () => new Response(await check());
