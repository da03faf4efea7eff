/** What `teamd doctor` learns of one adapter's login. Both parts are absent where its CLI does not tell. */
export interface LoginReport {
  adapter: string;
  isDefault: boolean;
  paysWith?: string;
  /** Why no worker could work. */
  refusal?: { isLogin: boolean; detail: string; fix: string };
}
