"""A small invented file in each corpus format. An arrow stands for a tab."""

CONLL = """\
#begin document (demo); part 001
demo→1→0→Her→PRP$→*→-→-→-→Zoë→*→(1|(0)
demo→1→1→dog→NN→*→-→-→-→Zoë→*→1)
demo→1→2→barked→VBD→*→-→-→-→Zoë→*→-

demo→1→0→It→PRP→*→-→-→-→Bo→*→(1)
demo→1→1→ran→VBD→*→-→-→-→Bo→*→-

#end document
"""

CONLLU = """\
# newdoc id = demo
# global.Entity = eid-etype-head-other
# sent_id = demo-1
# speaker = Zoë
# text = Tom's van hit Al.
1-2→Tom's→_→_→_→_→_→_→_→_
1→Tom→Tom→PROPN→NNP→_→3→nmod:poss→_→Entity=(e1-object-3-infstat:new(e2-person-1)
2→'s→'s→PART→POS→_→1→case→_→_
3→van→van→NOUN→NN→_→4→nsubj→_→Entity=e1)|Note=x=y
4→hit→hit→VERB→VBD→_→0→root→_→_
5→Al→Al→PROPN→NNP→_→4→obj→_→Entity=(e3-person-1)|SpaceAfter=No
6→.→.→PUNCT→.→_→4→punct→_→_

# newpar
# sent_id = demo-2
# text = Saw a door fall off
0.1→_→_→PRON→_→_→_→_→1:nsubj→Entity=(e4-person-1)|SplitAnte=e2<e4,e3<e4
1→Saw→see→VERB→VBD→_→0→root→_→_
2→a→a→DET→DT→_→3→det→_→Bridge=e1<e5:part|Entity=(e5[1/2]-object-2
3→door→door→NOUN→NN→_→1→obj→_→Entity=e5[1/2])
4→fall→fall→VERB→VB→_→1→xcomp→_→_
5→off→off→ADP→RP→_→4→compound→_→Entity=(e5[2/2]-object-2)

"""

_BLANK = "_ _ _ _ _ _ _ _"
UA = f"""\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS \
REFERENCE NOM_SEM
# newdoc id = demo/1
# turn_id = 1-t1
# speaker = Zoë
# sent_id = 1-1
1 Bikes bike _ _ _ _ _ _ _ (EntityID=1|MarkableID=m1|Min=1|SemType=dn|ElementOf=4) _ \
(EntityID=1-DD|MarkableID=d1 _ (MarkableID=m1|Entity_Type=substance|Genericity=yes)
2 break {_BLANK} _ _ ) _

# sent_id = 1-2
3 That {_BLANK} (EntityID=2|MarkableID=m2|SemType=dn) _ (EntityID=1-DD|MarkableID=m2) _
4 ruins {_BLANK} _ _ _ _
5 the {_BLANK} (EntityID=3|MarkableID=m3|Min=6|SemType=dn|ElementOf=4 \
(MarkableID=m3|Rel=poss|MentionAnchor=m1 _ _
6 chains {_BLANK} ) ) _ _

# turn_id = 1-t2
# speaker = Bo
# sent_id = 1-3
7 It {_BLANK} (EntityID=9-Pseudo|MarkableID=m4|SemType=expletive) _ _ _
8 seems {_BLANK} _ _ _ _
9 both {_BLANK} (EntityID=4|MarkableID=m5|Min=1|SemType=dn) (MarkableID=m5|MentionAnchor=m4) _ _

"""

WEBANNO = """\
#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity|infstat
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent


#Text=A bus lost its door ; Zoë saw both
1-1→0-1→A→object[1]→new[1]→coref|bridge:entity-meronomy|bridge→1-4[3_1]|1-4[2_1]|1-9[0_1]→
1-2→2-5→bus→object[1]→new[1]→_→_→
1-3→6-10→lost→_→_→_→_→
1-4→11-14→its→object[2]|object[3]→acc[2]|giv[3]→bridge→1-9[0_2]→
1-5→15-19→door→object[2]→acc[2]→_→_→
1-6→20-21→\\;→_→_→_→_→
1-7→22-25→Zoë→person→*→_→_→
1-8→26-29→saw→_→_→_→_→
1-9→30-34→both→object→split→_→_→
"""

JSONLINES = """\
{"doc_key": "demo", "sentences": [["Call", "aunt", "Zoë"], ["Calling", "her"]], \
"speakers": [["user", "user", "user"], ["system", "system"]], "clusters": [[[1, 2], [4, 4]]], "genre": "tc"}
"""

GAP = """\
ID→Text→Pronoun→Pronoun-offset→A→A-offset→A-coref→B→B-offset→B-coref→URL
demo-1→Zoë met Joan before she left.→she→20→Zoë→0→TRUE→Joan→8→FALSE→http://example.org/1
demo-2→Al saw Ed Fox and his dog.→his→18→Al→0→FALSE→Ed→7→TRUE→http://example.org/2
"""

SAMPLES = {
    name: content.replace("→", "\t")
    for name, content in {
        "conll": CONLL,
        "conllu": CONLLU,
        "ua": UA,
        "webanno": WEBANNO,
        "jsonlines": JSONLINES,
        "gap": GAP,
    }.items()
}
