"""The steps, each after those that it reads."""

from tourkg.steps import clusters, embeddings, mentions, network, screening, structure, topics, viewpoints

STEPS = {
    step.name: step
    for step in (
        structure.STEP,
        screening.STEP,
        viewpoints.STEP,
        mentions.STEP,
        network.STEP,
        topics.STEP,
        embeddings.STEP,
        clusters.STEP,
    )
}
