from gridwork.v1 import jobs_pb2 as pb


def submit(client, task, **options):
    return client.jobs.SubmitJob(pb.SubmitJobRequest(task=task, **options))


def get(client, job):
    return client.jobs.GetJob(pb.GetJobRequest(name=job.name))


def cancel(client, job):
    return client.jobs.CancelJob(pb.CancelJobRequest(name=job.name))


def add_items(client, batch, tasks):
    items = [pb.BatchItem(key=key, task=task) for key, task in tasks.items()]
    return client.jobs.AddBatchItems(pb.AddBatchItemsRequest(batch=batch.name, items=items))


def sealed_batch(client, tasks):
    batch = client.jobs.CreateBatch(pb.CreateBatchRequest())
    keys = list(tasks)
    for start in range(0, len(keys), 1000):
        add_items(client, batch, {key: tasks[key] for key in keys[start : start + 1000]})
    return client.jobs.SealBatch(pb.SealBatchRequest(name=batch.name))


def ended_jobs(client, batch, cursor=0):
    watch = client.jobs.WatchBatch(pb.WatchBatchRequest(name=batch.name, after_cursor=cursor))
    return [job for news in watch for job in news.jobs]
