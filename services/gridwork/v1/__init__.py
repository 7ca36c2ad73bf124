"""Generated from protos/gridwork/v1 by `make stubs`."""
