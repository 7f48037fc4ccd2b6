"use client";

import { init, threadId } from "handfast/slim";
import { useEffect, useState } from "react";

export default function Page() {
  const [id, setId] = useState();
  useEffect(() => {
    init(new URL("handfast/handfast.wasm", import.meta.url)).then(() => setId(threadId("a")));
  }, []);
  return id && <output>{JSON.stringify(id)}</output>;
}
