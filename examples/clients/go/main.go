// buf generate ../../../protos && go run . 127.0.0.1:7400
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	pb "gridwork-example-client/gen/gridwork/v1"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func example(filename string) *pb.Document {
	return &pb.Document{Filename: filename, Content: must(os.ReadFile("../../" + filename))}
}

func source(filename string) *pb.PuzzleSource {
	return &pb.PuzzleSource{Source: &pb.PuzzleSource_Document{Document: example(filename)}}
}

func main() {
	address := "127.0.0.1:7400"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	server := must(grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	defer server.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	if key := os.Getenv("GRIDWORK_API_KEY"); key != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+key)
	}

	output := must(pb.NewConversionServiceClient(server).Convert(ctx, &pb.ConvertRequest{
		Source:       source("crosswords/mini.xd"),
		TargetFormat: "ipuz",
	})).Outputs[0]
	fmt.Printf("converted: %d bytes, %d losses\n", len(output.Content), len(output.Losses))

	checked := must(pb.NewCheckingServiceClient(server).Check(ctx, &pb.CheckRequest{
		Source:     source("logic/sudoku.json"),
		AnswerFile: example("logic/sudoku-answer.json"),
	}))
	fmt.Println("checked:", checked.Verdict)

	jobs := pb.NewJobServiceClient(server)
	solve := &pb.SolveCrossnumberRequest{Source: source("crossnumbers/chalkdust-12.xnum")}
	accepted := must(jobs.SubmitJob(ctx, &pb.SubmitJobRequest{
		Task:           &pb.Task{Kind: &pb.Task_SolveCrossnumber{SolveCrossnumber: solve}},
		IdempotencyKey: rand.Text(),
	}))
	watch := must(jobs.WatchJob(ctx, &pb.WatchJobRequest{Name: accepted.Name}))
	for {
		job, err := watch.Recv()
		if errors.Is(err, io.EOF) {
			return
		}
		fmt.Println("job:", must(job, err).State, job.GetProgress().GetMessage())
		if job.Failure != nil {
			log.Fatal(job.Failure.Message)
		}
		if result := job.GetResult().GetSolveCrossnumber(); result != nil {
			fmt.Printf("solved: %s\n%s\n", result.Status, strings.Join(result.Grid, "\n"))
		}
	}
}
