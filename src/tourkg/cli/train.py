"""`tourkg train`, and `tourkg evaluate tagger`."""

from pathlib import Path
from typing import Annotated

import typer

from tourkg.api import training
from tourkg.cli.common import Format, FormatOption, show
from tourkg.core.settings import default_workspace
from tourkg.core.workspace import Workspace
from tourkg.extractors.tagging.settings import TaggerSettings

app = typer.Typer(help="Train a text model on your own labels. Needs no database.", no_args_is_help=True)

SpanFiles = Annotated[
    list[Path], typer.Argument(exists=True, dir_okay=False, help="BIO files, or JSON Lines with `text` and `spans`.")
]
LabelFiles = Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="Labelled texts, as JSON Lines.")]
TextsOption = Annotated[
    list[Path] | None,
    typer.Option("--texts", exists=True, dir_okay=False, help="Holds the texts of labels keyed by hash. Repeatable."),
]
HeldOutOption = Annotated[float, typer.Option(help="The share of the texts to score on instead of training on.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Random seed.")]


def text_models(context: typer.Context) -> Path:
    return Workspace(context.obj or default_workspace()).folder("text")


@app.command()
def tagger(
    context: typer.Context,
    files: SpanFiles,
    texts: TextsOption = None,
    encoder: Annotated[str, typer.Option(help="A Hugging Face model's name or folder.")] = TaggerSettings.encoder,
    epochs: Annotated[int, typer.Option(help="Passes over the texts.")] = TaggerSettings.epochs,
    batch_size: Annotated[int, typer.Option(help="Windows in each step.")] = TaggerSettings.batch_size,
    window: Annotated[int, typer.Option(help="Tokens that the encoder reads at once.")] = TaggerSettings.window,
    hidden: Annotated[int, typer.Option(help="Size of each direction of the LSTM.")] = TaggerSettings.hidden,
    encoder_rate: Annotated[float, typer.Option(help="Learning rate; 0 freezes it.")] = TaggerSettings.encoder_rate,
    head_rate: Annotated[float, typer.Option(help="Learning rate of the LSTM and CRF.")] = TaggerSettings.head_rate,
    held_out: HeldOutOption = training.HELD_OUT,
    validation: Annotated[float, typer.Option(help="The share that chooses the best epoch.")] = training.HELD_OUT,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new folder; else the workspace.")] = None,
    seed: SeedOption = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train the BERT-BiLSTM-CRF tagger, on a GPU if there is one."""
    settings = TaggerSettings(
        encoder, epochs, batch_size, window, hidden, encoder_rate=encoder_rate, head_rate=head_rate, seed=seed
    )
    scores = training.train_tagger(
        files,
        text_models(context),
        settings,
        texts=texts or (),
        held_out=held_out,
        validation=validation,
        output=output,
    )
    show(scores, form)


@app.command()
def themes(
    context: typer.Context,
    files: LabelFiles,
    texts: TextsOption = None,
    epochs: Annotated[
        int | None, typer.Option(help="Passes over the phrases; else 6, or more if they are few.")
    ] = None,
    held_out: HeldOutOption = training.HELD_OUT,
    seed: SeedOption = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train the Word2Vec theme classifier on `viewpoints`."""
    models = text_models(context)
    show(training.train_themes(files, models, texts=texts or (), held_out=held_out, epochs=epochs, seed=seed), form)


@app.command()
def svm(
    context: typer.Context,
    files: LabelFiles,
    texts: TextsOption = None,
    penalty: Annotated[float, typer.Option(help="C: higher fits the training texts more closely.")] = training.PENALTY,
    held_out: HeldOutOption = training.HELD_OUT,
    seed: SeedOption = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train the lexicon-scored SVMs for polarity and emotion."""
    models = text_models(context)
    show(training.train_svm(files, models, texts=texts or (), held_out=held_out, penalty=penalty, seed=seed), form)


def evaluate_tagger(
    context: typer.Context,
    files: SpanFiles,
    texts: TextsOption = None,
    model: Annotated[Path | None, typer.Option(help="A tagger's folder; else the workspace's.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score a trained tagger on marked spans: precision, recall and F1 for each label."""
    show(training.evaluate_tagger(files, text_models(context), texts=texts or (), model=model), form)
