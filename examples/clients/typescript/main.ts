// npm ci && npm run generate && npm start -- http://127.0.0.1:8400
import { readFile } from "node:fs/promises";
import { createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { CheckingService, Verdict } from "./gen/gridwork/v1/checking_pb.js";
import { ConversionService } from "./gen/gridwork/v1/conversion_pb.js";
import { JobService, JobState } from "./gen/gridwork/v1/jobs_pb.js";
import { SolveStatus } from "./gen/gridwork/v1/solver_pb.js";

const withKey: Interceptor = (next) => (request) => {
  const key = process.env.GRIDWORK_API_KEY;
  if (key) request.header.set("authorization", `Bearer ${key}`);
  return next(request);
};
const baseUrl = process.argv[2] ?? "http://127.0.0.1:8400";
const transport = createConnectTransport({ baseUrl, interceptors: [withKey] });

async function example(filename: string) {
  return { filename, content: await readFile(new URL(`../../${filename}`, import.meta.url)) };
}

async function source(filename: string) {
  return { source: { case: "document" as const, value: await example(filename) } };
}

const { outputs } = await createClient(ConversionService, transport).convert({
  source: await source("crosswords/mini.xd"),
  targetFormat: "ipuz",
});
console.log(`converted: ${outputs[0].content.length} bytes, ${outputs[0].losses.length} losses`);

const { verdict } = await createClient(CheckingService, transport).check({
  source: await source("logic/sudoku.json"),
  answerFile: await example("logic/sudoku-answer.json"),
});
console.log(`checked: ${Verdict[verdict]}`);

const jobs = createClient(JobService, transport);
const { name } = await jobs.submitJob({
  task: { kind: { case: "solveCrossnumber", value: { source: await source("crossnumbers/chalkdust-12.xnum") } } },
  idempotencyKey: crypto.randomUUID(),
});
for await (const job of jobs.watchJob({ name })) {
  console.log(`job: ${JobState[job.state]} ${job.progress?.message ?? ""}`);
  if (job.failure) throw new Error(job.failure.message);
  if (job.result?.kind.case === "solveCrossnumber") {
    const { status, grid } = job.result.kind.value;
    console.log(`solved: ${SolveStatus[status]}\n${grid.join("\n")}`);
  }
}
