# One server. Each folder under ../services gives it a name and a role.
resources: [server.yaml]
