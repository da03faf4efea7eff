members: { ann: { fresh: true } }
tasks: [{ title: One }, { title: Two }]
