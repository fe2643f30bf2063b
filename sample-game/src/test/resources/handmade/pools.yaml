pools:
  - class: com.example.handmade.Certain.FreeList
    acquire: newObject
    release: free
    facade: Certain.Delegating#recycle
    idle: free
    max: max
  - class: com.example.handmade.Certain.GuardedFifo
    acquire: get
    release: free
    ignoresRepeats: true
  - class: com.example.handmade.Certain.ActiveAndFree
    acquire: obtain
    release: [free, freeEverything, dispose]
    clear: dispose
    create: make
  - class: com.example.handmade.Certain.OnlyBulk
    acquire: get
    release: recycle
    ignoresRepeats: true
  - class: com.example.handmade.Certain.FieldForEachKey
    acquire: get
    release: giveBack
  - class: com.example.handmade.Certain.MapOfLists
    acquire: obtain
    release: {method: free, argument: 0}
  - class: com.example.handmade.Certain.OwnPool
    acquire: retain
    release: release
  - class: com.example.handmade.Certain.Linked
    acquire: obtain
    release: recycle
    type: Certain.Linked
  - class: com.example.handmade.Certain.ArrayAndIndex
    acquire: take
    release: give(Certain.Indexed)
  - class: com.example.handmade.Doubtful.Prefilled
    acquire: allocate
    release: release
  - class: com.example.handmade.Doubtful.Group
    acquire: recycle
    release: Doubtful.Killed#kill
    ignoresRepeats: true
  - class: com.example.handmade.Doubtful.FlagScan
    acquire: get
    idleWhen: {field: Doubtful.Flagged#alive, is: false}
  - class: com.example.handmade.Doubtful.Arena
    acquire: next
    release: resetPool
  - class: com.example.handmade.Doubtful.Scratch
    acquire: get
    release: release
    perThread: true
  - class: com.example.handmade.Doubtful.DrainOnly
    acquire: request
    release: []
