import { buildSchema } from "graphql";

/** The part of GitLab's schema that Homeward uses, as servers have had it since version 16.3. */
export const SCHEMA = buildSchema(`
  scalar Time
  scalar MergeRequestID
  scalar NoteID
  scalar DiscussionID
  scalar JobID
  enum MergeRequestState { opened closed locked merged all }
  enum CiJobStatus { CREATED PENDING RUNNING SUCCESS FAILED CANCELED SKIPPED MANUAL SCHEDULED }
  enum CiJobKind { BUILD BRIDGE }
  enum PipelineScopeEnum { RUNNING PENDING FINISHED BRANCHES TAGS }
  "Scalars stand for the enums to which GitLab keeps adding values."
  scalar MergeStatus
  scalar DetailedMergeStatus
  scalar PipelineStatusEnum
  scalar PipelineMergeRequestEventType

  type Query {
    currentUser: UserCore
    project(fullPath: ID!): Project
    mergeRequest(id: MergeRequestID!): MergeRequest
  }
  type UserCore { username: String! bot: Boolean! }
  type Project {
    fullPath: ID!
    webUrl: String
    mergeRequest(iid: String!): MergeRequest
    mergeRequests(state: MergeRequestState, sourceBranches: [String!], first: Int): MergeRequestConnection
    pipeline(iid: ID): Pipeline
    pipelines(ref: String, scope: PipelineScopeEnum, first: Int): PipelineConnection
  }
  type MergeRequest {
    id: ID! iid: String! projectId: Int! project: Project! webUrl: String title: String!
    author: UserCore state: MergeRequestState! createdAt: Time! updatedAt: Time! mergedAt: Time
    sourceProject: Project sourceBranch: String! targetBranch: String!
    sourceBranchExists: Boolean! targetBranchExists: Boolean!
    diffHeadSha: String commitCount: Int commits(first: Int): CommitConnection
    mergeStatusEnum: MergeStatus detailedMergeStatus: DetailedMergeStatus shouldBeRebased: Boolean!
    autoMergeEnabled: Boolean! autoMergeStrategy: String
    approvedBy(first: Int): UserCoreConnection
    userNotesCount: Int notes(first: Int, after: String): NoteConnection!
    headPipeline: Pipeline
  }
  type Commit { authoredDate: Time }
  type Note {
    id: NoteID! body: String! author: UserCore! system: Boolean! internal: Boolean resolved: Boolean!
    createdAt: Time! lastEditedAt: Time lastEditedBy: UserCore
    discussion: Discussion position: DiffPosition
  }
  type Discussion { id: DiscussionID! }
  type DiffPosition { filePath: String! newLine: Int oldLine: Int }
  type Pipeline {
    id: ID! iid: String! path: String project: Project status: PipelineStatusEnum! finishedAt: Time
    mergeRequestEventType: PipelineMergeRequestEventType
    jobs(statuses: [CiJobStatus!], retried: Boolean, jobKind: CiJobKind, first: Int): CiJobConnection
    downstream: PipelineConnection
  }
  type CiJob {
    id: JobID name: String allowFailure: Boolean! finishedAt: Time stage: CiStage
    detailedStatus: DetailedStatus downstreamPipeline: Pipeline
  }
  type CiStage { name: String }
  type DetailedStatus { label: String detailsPath: String }

  type PageInfo { hasNextPage: Boolean! endCursor: String }
  ${["MergeRequest", "Commit", "UserCore", "Note", "Pipeline", "CiJob"]
    .map((type) => `type ${type}Connection { nodes: [${type}] pageInfo: PageInfo! }`)
    .join("\n")}
`);
