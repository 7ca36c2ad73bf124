from gridwork.runtime.access.store import open_access_store
from gridwork.v1 import access_pb2 as pb


def make_key(app, home=None, url="", operator=False):
    store = open_access_store(home, url)
    try:
        return store.create_key(pb.CreateKeyRequest(key=pb.Key(app=app, operator=operator)))
    finally:
        store.database.close()
