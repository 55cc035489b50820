"""Each family's real architecture and tokeniser class, tiny, and taught a few sentences."""

import io
import json

import sentencepiece

ITALIAN = ["La domanda deve essere presentata entro 30 giorni.", "Il comune decide."]
TARGETS = {
    "de": ["Der Antrag ist innerhalb von 30 Tagen einzureichen.", "Die Gemeinde entscheidet."],
    "fr": ["La demande est faite dans les 30 jours.", "La commune statue."],
}
# One phrase of each makes a sentence of a toy memory.
SLOTS = [
    {"Il gatto": "Der Kater", "Il cane": "Der Hund", "La rana": "Die Unke"},
    {"dorme": "ruht", "canta": "singt", "mangia": "diniert", "salta": "tanzt", "corre": "rennt"},
    {"domani": "morgen", "spesso": "oft", "lento": "sacht", "contento": "heiter"},
    {"nel prato": "auf der Alm", "in casa": "daheim", "al mare": "am Strand", "di notte": "nachts"},
    {"con la nonna": "mit der Oma", "da solo": "allein", "tra amici": "unter Freunden"},
    {"sotto il sole": "in der Sonne", "se piove": "im Regen", "per un anno": "lange"},
]
SIZES = {"d_model": 48, "dropout": 0, "max_position_embeddings": 128} | {
    f"{side}_{size}": value
    for side in ("encoder", "decoder")
    for size, value in (("layers", 2), ("attention_heads", 2), ("ffn_dim", 64), ("layerdrop", 0))
}


def pieces(path, kind="unigram", **options):
    texts = [
        *ITALIAN,
        *TARGETS["de"],
        *TARGETS["fr"],
        "translate Italian to German: French Art. 1",
    ]
    texts += [" ".join(phrases) for slot in SLOTS for phrases in slot.items()]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts * 20),
        model_writer=model,
        vocab_size=400,
        hard_vocab_limit=False,
        model_type=kind,
        minloglevel=2,
        num_threads=1,
        **options,
    )
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(str(path))
    return [processor.id_to_piece(index) for index in range(len(processor))]


def numbered(path, tokens):
    path.write_text(json.dumps({token: i for i, token in enumerate(dict.fromkeys(tokens))}))
    return str(path)


def marian(library, folder):
    own = pieces(folder / "source.spm", "bpe") + pieces(folder / "target.spm", "bpe")
    vocabulary = numbered(folder / "vocab.json", ["</s>", ">>deu<<", ">>fra<<", *own, "<pad>"])
    files = (str(folder / f"{side}.spm") for side in ("source", "target"))
    tokenizer = library.MarianTokenizer(*files, vocabulary)
    last = tokenizer.pad_token_id
    config = library.MarianConfig(
        vocab_size=last + 1, pad_token_id=last, decoder_start_token_id=last, **SIZES
    )
    return tokenizer, config, {"de": ">>deu<< ", "fr": ">>fra<< "}, {}


def m2m100(library, folder):
    own = pieces(spm := folder / "sentencepiece.bpe.model", "bpe")
    vocabulary = numbered(folder / "vocab.json", ["<s>", "<pad>", "</s>", "<unk>", *own])
    tokenizer = library.M2M100Tokenizer(vocabulary, str(spm), src_lang="it")
    size = len(tokenizer.encoder) + len(tokenizer.lang_code_to_id) + tokenizer.num_madeup_words
    return tokenizer, library.M2M100Config(vocab_size=size, **SIZES), {}, {"de": "de", "fr": "fr"}


def nllb(library, folder):
    pieces(folder / "sentencepiece.bpe.model", "bpe")
    tokenizer = library.NllbTokenizer.from_pretrained(folder)
    codes = library.models.nllb.tokenization_nllb.FAIRSEQ_LANGUAGE_CODES
    tokenizer.add_tokens(codes, special_tokens=True)
    tokenizer.src_lang = "ita_Latn"
    config = library.M2M100Config(vocab_size=len(tokenizer), **SIZES)
    return tokenizer, config, {}, {"de": "deu_Latn", "fr": "fra_Latn"}


def mbart50(library, folder, kind="MBart50Tokenizer", codes=(("de", "de_DE"), ("fr", "fr_XX"))):
    pieces(folder / "sentencepiece.bpe.model")
    tokenizer = getattr(library, kind).from_pretrained(folder, src_lang="it_IT")
    config = library.MBartConfig(vocab_size=len(tokenizer), decoder_start_token_id=2, **SIZES)
    return tokenizer, config, {}, dict(codes)


def mbart25(library, folder):
    return mbart50(library, folder, "MBartTokenizer", [("de", "de_DE")])


def t5(library, folder, **options):
    pieces(folder / "spiece.model", pad_id=0, eos_id=1, unk_id=2, bos_id=-1, **options)
    tokenizer = library.T5Tokenizer.from_pretrained(folder)
    sizes = {"d_model": 48, "d_kv": 24, "d_ff": 64, "num_layers": 2, "num_heads": 2}
    config = library.T5Config(
        vocab_size=len(tokenizer), decoder_start_token_id=0, dropout_rate=0, **sizes
    )
    names = {"de": "German", "fr": "French"}
    return tokenizer, config, {k: f"translate Italian to {v}: " for k, v in names.items()}, {}


def madlad(library, folder):
    tags = [
        f"<2{code}>" for code in ("de", "fr", *(f"x{letter}" for letter in "abcdefghijklmnopqrst"))
    ]
    tokenizer, config, _, _ = t5(library, folder, user_defined_symbols=tags)
    return tokenizer, config, {"de": "<2de> ", "fr": "<2fr> "}, {}


def taught(family, folder):
    """Saved as Transformers saves it. Returns its pairs."""
    import torch
    import transformers

    torch.manual_seed(0)
    torch.set_num_threads(1)
    (parts := folder / "parts").mkdir(parents=True)
    tokenizer, config, prefixes, codes = family(transformers, parts)
    rows = []
    for language in prefixes or codes:
        tokenizer.tgt_lang = codes.get(language)
        for source, target in zip(ITALIAN, TARGETS[language], strict=True):
            rows.append(tokenizer(prefixes.get(language, "") + source, text_target=target))

    def padded(name, filler):
        tensors = [torch.tensor(row[name]) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(tensors, True, filler)

    batch = {"input_ids": padded("input_ids", config.pad_token_id)}
    batch |= {"attention_mask": padded("attention_mask", 0), "labels": padded("labels", -100)}
    if family is mbart50:  # as when it generates; its own shifting suits mBART-25
        shifted = padded("labels", config.pad_token_id)[:, :-1]
        batch["decoder_input_ids"] = torch.nn.functional.pad(shifted, (1, 0), value=2)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    optimiser = torch.optim.Adam(model.parameters(), 4e-3, betas=(0.9, 0.95))
    for _ in range(600):
        logits = model(**batch).logits.transpose(1, 2)
        losses = torch.nn.functional.cross_entropy(logits, batch["labels"], reduction="none")
        if losses.max() < 0.1:  # of every piece: only the first depends on the language's tag
            break
        losses.mean().backward()
        optimiser.step()
        optimiser.zero_grad()
        if family is marian:  # as in OPUS-MT, whose decoder starts from zeros
            model.get_input_embeddings().weight.data[config.pad_token_id] = 0
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return tuple(("it", language) for language in prefixes or codes)
