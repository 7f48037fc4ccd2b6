import { check } from "../../check.mjs";

export const runtime = "edge";

export const GET = async () => new Response(await check());
