import process from "node:process";
import { createReviewer } from "./job.js";

const { numbers, ...connection } = JSON.parse(process.argv[2]);
const review = createReviewer(connection);
console.log(JSON.stringify(await Promise.all(numbers.map((number) => review(number)))));
