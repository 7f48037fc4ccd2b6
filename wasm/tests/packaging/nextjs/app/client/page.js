"use client";

import { threadId } from "handfast";
import { useEffect, useState } from "react";

import { check } from "../../check.mjs";

export default function Page() {
  const [found, setFound] = useState();
  useEffect(() => void check().then(setFound), []);
  // The id is worked out twice: on the server during the build, and in the browser.
  return <main id={threadId("a")}>{found && <output>{found}</output>}</main>;
}
