"""The steps, each after those that it reads."""

from tourkg.steps import embeddings, screening, structure, topics

STEPS = {
    step.name: step
    for step in (
        structure.STEP,
        screening.STEP,
        topics.STEP,
        embeddings.STEP,
    )
}
