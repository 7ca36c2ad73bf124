# The types of the API's JSON, for tsc to check the player against. Nothing here is shipped.
version: v2
clean: true
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: .schema-types
    opt: [target=dts, json_types=true, import_extension=js]
