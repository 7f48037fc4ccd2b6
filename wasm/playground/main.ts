import { Person, makeIdentity } from "./person.js";

const alice: Person = new Person("Alice", await makeIdentity("Alice", "memory"), () => bob);
const bob: Person = new Person("Bob", await makeIdentity("Bob", "memory"), () => alice);
